/* A Windows launcher in small: a dialog, then a blue game in another process, then an error box. */
#include <stdlib.h>
#include <windows.h>

enum { FAILURE_STATUS = 17 };

static LRESULT CALLBACK handle_message(HWND window, UINT message, WPARAM word, LPARAM number) {
	if (message == WM_LBUTTONUP) {
		MessageBoxA(window, "Broken", "Error", MB_OK);
		ExitProcess(FAILURE_STATUS);
	}
	return DefWindowProcA(window, message, word, number);
}

static void play(void) {
	const WNDCLASSA type = {.lpfnWndProc = handle_message,
		.hbrBackground = CreateSolidBrush(RGB(0, 0, 255)),
		.lpszClassName = "game"};
	RegisterClassA(&type);
	CreateWindowA(
		"game", "Game", WS_OVERLAPPEDWINDOW | WS_VISIBLE, 0, 0, 800, 600, NULL, NULL, NULL, NULL);
	for (MSG message; GetMessageA(&message, NULL, 0, 0) > 0;) {
		DispatchMessageA(&message);
	}
}

int main(int argc, char **argv) {
	if (argc > 1) {
		play();
		return EXIT_SUCCESS;
	}
	MessageBoxA(NULL, "Play?", "Launcher", MB_OK);
	return WinExec("launcher.exe play", SW_SHOW) > HINSTANCE_ERROR ? EXIT_SUCCESS : EXIT_FAILURE;
}

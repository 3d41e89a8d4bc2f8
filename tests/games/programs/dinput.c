/* A Windows game in small: it keeps a white cursor of its own from DirectInput's relative motion.
 */
#define DIRECTINPUT_VERSION 0x0800
#define COBJMACROS
#include <dinput.h>
#include <stdlib.h>

enum { WIDTH_PX = 640, HEIGHT_PX = 480, CURSOR_PX = 3, FRAME_MS = 16 };

static double limit(double value, double most) {
	return value < 0 ? 0 : value > most ? most : value;
}

static HWND open_window(HINSTANCE instance) {
	const WNDCLASSA type = {
		.lpfnWndProc = DefWindowProcA, .hInstance = instance, .lpszClassName = "dinput"};
	const DWORD style = WS_CAPTION | WS_VISIBLE;
	RECT frame = {0, 0, WIDTH_PX, HEIGHT_PX};
	RegisterClassA(&type);
	AdjustWindowRect(&frame, style, FALSE);
	return CreateWindowA("dinput", "dinput", style, 0, 0, frame.right - frame.left,
		frame.bottom - frame.top, NULL, NULL, instance, NULL);
}

static void draw(HWND window, int x, int y) {
	HDC canvas = GetDC(window);
	PatBlt(canvas, x, y, CURSOR_PX, CURSOR_PX, WHITENESS);
	ExcludeClipRect(canvas, x, y, x + CURSOR_PX, y + CURSOR_PX);
	PatBlt(canvas, 0, 0, WIDTH_PX, HEIGHT_PX, BLACKNESS);
	ReleaseDC(window, canvas);
}

/* Arguments: its gain on each axis. */
int main(int argc, char **argv) {
	HINSTANCE instance = GetModuleHandleA(NULL);
	HWND window = open_window(instance);
	IDirectInput8A *input = NULL;
	IDirectInputDevice8A *mouse = NULL;
	if (argc != 3 ||
		FAILED(DirectInput8Create(
			instance, DIRECTINPUT_VERSION, &IID_IDirectInput8A, (void **)&input, NULL)) ||
		FAILED(IDirectInput8_CreateDevice(input, &GUID_SysMouse, &mouse, NULL))) {
		return EXIT_FAILURE;
	}
	IDirectInputDevice8_SetDataFormat(mouse, &c_dfDIMouse);
	IDirectInputDevice8_SetCooperativeLevel(mouse, window, DISCL_EXCLUSIVE | DISCL_FOREGROUND);
	for (double x = 100, y = 100;; Sleep(FRAME_MS)) {
		for (MSG message; PeekMessageA(&message, NULL, 0, 0, PM_REMOVE);) {
			DispatchMessageA(&message);
		}
		DIMOUSESTATE state;
		if (FAILED(IDirectInputDevice8_GetDeviceState(mouse, sizeof state, &state))) {
			IDirectInputDevice8_Acquire(mouse);
		} else {
			x = limit(x + (double)state.lX * strtod(argv[1], NULL), WIDTH_PX - 1);
			y = limit(y + (double)state.lY * strtod(argv[2], NULL), HEIGHT_PX - 1);
		}
		draw(window, (int)x, (int)y);
	}
}

"""tapbooth in KWin, which is nested in the test host."""

from desktops import SIZE_PX, play_by_touch
from harness import wait_until


def test_from_the_page_of_games_into_one_out_to_the_desktop_and_back_and_quit(rig):
    def start_kwin(host):
        rig.write("config/kwinrulesrc", "[General]\ncount=1\nrules=1\n"  # so both stay in sight
                  "[1]\ntitle=Other\ntitlematch=1\nbelow=true\nbelowrule=2\n")
        rig.spawn("dbus-run-session", "kwin_wayland", "--no-lockscreen", "--socket", "kwin",
                  "--width", SIZE_PX[0], "--height", SIZE_PX[1],
                  env={**host.env, "KWIN_COMPOSE": "Q"}).clean_statuses = range(-64, 256)
        wait_until((rig.runtime_dir / "kwin").exists, "KWin")
        host.wait_for_window()
        return {"WAYLAND_DISPLAY": "kwin"}

    play_by_touch(rig, start_kwin)

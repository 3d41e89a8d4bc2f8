import pytest

pytest.register_assert_rewrite("harness")


@pytest.fixture
def rig(tmp_path):
    """Starts what a test needs. The test fails unless all of it then ends cleanly."""
    from harness.rig import Rig

    with Rig(tmp_path) as rig:
        yield rig


@pytest.fixture(params=["wayland", "x11"])
def system(request):
    """Runs a test with the native probe and with the X11 one."""
    return request.param

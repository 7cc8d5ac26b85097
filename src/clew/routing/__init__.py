"""Questions about routes: finding one, measuring all of them, and checking one."""

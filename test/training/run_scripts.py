"""Runs each command of standard input as Python would. One process for all saves seconds of imports for each."""

import contextlib
import io
import json
import runpy
import sys
import traceback
from pathlib import Path

for line in sys.stdin:
    sys.argv = json.loads(line)
    sys.path[0] = str(Path(sys.argv[0]).parent)
    output, error = io.StringIO(), None
    try:
        with contextlib.redirect_stdout(output):
            runpy.run_path(sys.argv[0], run_name="__main__")
    except SystemExit as stop:
        error = str(stop.code)
    except Exception:
        error = traceback.format_exc()
    print(json.dumps({"output": output.getvalue(), "error": error}), flush=True)

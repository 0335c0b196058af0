"""`python -m tests.support.killed_run STEP SECONDS ARGUMENT…`: the command, killed that long after its STEP-th write.

If it ends before that, it prints how many writes it made.
"""

import os
import signal
import sys
import threading
from itertools import count

from impactlake.cli import main

WRITES = {"os.mkdir", "os.rename", "os.remove", "os.symlink", "os.chmod", "shutil.rmtree"}

if __name__ == "__main__":
    step, seconds, *arguments = sys.argv[1:]
    lake, steps = arguments[arguments.index("--lake") + 1], count(1)

    def on_event(event, details):
        is_write = event in WRITES or (event == "open" and details[2] & (os.O_WRONLY | os.O_RDWR))
        if is_write and lake in str(details) and next(steps) == int(step):
            kill = threading.Timer(float(seconds), os.kill, [os.getpid(), signal.SIGKILL])
            kill.start() if float(seconds) else kill.run()
        if event == "os.symlink" and float(seconds):  # the run would be over before the delay
            os.kill(os.getpid(), signal.SIGKILL)

    sys.addaudithook(on_event)
    main(arguments, standalone_mode=False)
    print(next(steps) - 1)

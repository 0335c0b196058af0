"""`python -m flows.local_server PORT [DATABASE]`: a Prefect server on loopback that ends with its parent.

It prints its port, and runs until its standard input closes, which the system sees to however the parent dies.
Without DATABASE it is temporary, and has no scheduler and no interface.
"""

import os
import socket
import sys
import tempfile
import threading
from pathlib import Path

TEMPORARY = {
    "PREFECT_SERVER_UI_ENABLED": "false",
    # With the defaults the server falls behind a quick run.
    "PREFECT_SERVER_SERVICES_TASK_RUN_RECORDER_READ_BATCH_SIZE": "100",
    "PREFECT_SERVER_SERVICES_TASK_RUN_RECORDER_BATCH_SIZE": "100",
    "PREFECT_SERVER_SERVICES_TASK_RUN_RECORDER_FLUSH_INTERVAL": "1",
    "PREFECT_SERVER_SERVICES_EVENT_PERSISTER_ENABLED": "false",
    "PREFECT_SERVER_SERVICES_TRIGGERS_ENABLED": "false",
}


def main(port: str, database: str = "") -> None:
    try:
        listener = socket.create_server(("127.0.0.1", int(port)))
    except OSError as error:
        print(os.strerror(error.errno or 0))
        return
    print(listener.getsockname()[1], flush=True)
    with tempfile.TemporaryDirectory(prefix="impactlake-prefect-", ignore_cleanup_errors=True) as folder:
        # A database of its own: the user's may belong to another version of Prefect.
        os.environ.update(
            {} if database else TEMPORARY,
            PREFECT_SERVER_DATABASE_CONNECTION_URL=f"sqlite+aiosqlite:///{database or Path(folder, 'prefect.db')}",
            PREFECT_SERVER_REGISTER_BLOCKS_ON_START="false",
            PREFECT_SERVER_UI_STATIC_DIRECTORY=str(Path(folder, "ui")),
            PREFECT_SERVER_UI_API_URL="/api",
            # By default any web page in the operator's browser could call it.
            PREFECT_SERVER_API_CORS_ALLOWED_ORIGINS=f"http://127.0.0.1:{listener.getsockname()[1]}",
        )
        threading.Thread(target=_serve, args=[listener, not database], daemon=True).start()
        sys.stdin.read()
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stderr.fileno())  # its services would bewail their database
    os._exit(0)


def _serve(listener: socket.socket, is_temporary: bool) -> None:
    with listener:
        import uvicorn
        from prefect.server.api.server import create_app

        app = create_app(ephemeral=is_temporary, final=True)
        uvicorn.Server(uvicorn.Config(app, log_level="critical", lifespan="on")).run([listener])


if __name__ == "__main__":
    main(*sys.argv[1:])

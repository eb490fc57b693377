"""The baseline: one Flask view that does one durable insert, on the app's server and database."""

import sys
from pathlib import Path

import uvicorn
from a2wsgi import WSGIMiddleware
from flask import Flask, request
from sqlalchemy import Column, MetaData, Table, Text, insert

from companion.server.long_poll import WRITERS
from companion.server.run import listen, uvicorn_settings
from companion.storage.db import db, init_database

notes = Table("notes", MetaData(), Column("text", Text))
add_note = insert(notes)
app = Flask(__name__)
init_database(app, Path("bare.sqlite3"))
with app.app_context():
    engine = db.engine


@app.route("/", methods=["GET", "POST"])
def add() -> str:
    with engine.begin() as connection:
        connection.execute(add_note, {"text": request.form.get("text")})
    return "ok"


if __name__ == "__main__":
    with engine.begin() as setup:
        setup.exec_driver_sql("PRAGMA journal_mode=WAL")
        notes.create(setup)
    listener = listen(int(sys.argv[-1]), lan=False)
    print(f"On this computer: http://127.0.0.1:{listener.getsockname()[1]}", flush=True)
    uvicorn.Server(uvicorn_settings(lambda: WSGIMiddleware(app, WRITERS))).run([listener])

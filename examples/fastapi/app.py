"""A notebook service, whose spec FastAPI writes from the code below."""

import itertools
import os
import secrets
from datetime import date
from enum import Enum
from typing import Any, Optional

from fastapi import Depends, FastAPI, Form, HTTPException, Path, Query, Response, UploadFile
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from pydantic import BaseModel, Extra, Field


class Colour(str, Enum):
    RED = "red"
    GREEN = "green"
    BLUE = "blue"


class NewNotebook(BaseModel, extra=Extra.forbid):
    title: str = Field(min_length=1, max_length=40)
    colour: Colour = Colour.BLUE
    tags: list[str] = Field([], max_items=3, unique_items=True)


class Notebook(NewNotebook):
    id: int


class NewNote(BaseModel):
    text: str = Field(max_length=500)
    priority: int = Field(3, ge=1, le=5)
    due: Optional[date] = None


class Note(NewNote):
    id: int


class Upload(BaseModel):
    caption: str
    size: int


class Problem(BaseModel):
    detail: str


def documented(*statuses: int) -> dict[Any, dict[str, Any]]:
    """FastAPI knows only of the 422s. Any other error must be declared."""
    return {status: {"model": Problem} for status in statuses}


def require_token(given: HTTPAuthorizationCredentials = Depends(HTTPBearer())) -> None:
    if not secrets.compare_digest(given.credentials, os.environ["API_TOKEN"]):
        raise HTTPException(403, "the token is wrong")


app = FastAPI(title="Notebooks", dependencies=[Depends(require_token)], responses=documented(403))
ids = itertools.count(1)
notebooks: dict[int, Notebook] = {}
notes: dict[int, dict[int, Note]] = {}


def find_notebook(notebook_id: int = Path(ge=1)) -> Notebook:
    if notebook_id not in notebooks:
        raise HTTPException(404, "no such notebook")
    return notebooks[notebook_id]


def find_note(note_id: int = Path(ge=1), notebook: Notebook = Depends(find_notebook)) -> Note:
    if note_id not in notes[notebook.id]:
        raise HTTPException(404, "no such note")
    return notes[notebook.id][note_id]


def store(number: int, wanted: NewNotebook) -> Notebook:
    if any(other.title == wanted.title and other.id != number for other in notebooks.values()):
        raise HTTPException(409, "that title is taken")
    notebooks[number] = Notebook(id=number, **wanted.dict())
    notes.setdefault(number, {})
    return notebooks[number]


@app.get("/notebooks")
async def list_notebooks(
    colour: Optional[Colour] = None, limit: int = Query(20, ge=1, le=100)
) -> list[Notebook]:
    return [found for found in notebooks.values() if colour in (None, found.colour)][:limit]


@app.post("/notebooks", status_code=201, responses=documented(409))
async def create_notebook(wanted: NewNotebook) -> Notebook:
    return store(next(ids), wanted)


@app.get("/notebooks/{notebook_id}", responses=documented(404))
async def read_notebook(notebook: Notebook = Depends(find_notebook)) -> Notebook:
    return notebook


@app.put("/notebooks/{notebook_id}", responses=documented(404, 409))
async def replace_notebook(
    wanted: NewNotebook, notebook: Notebook = Depends(find_notebook)
) -> Notebook:
    return store(notebook.id, wanted)


@app.delete("/notebooks/{notebook_id}", status_code=204, responses=documented(404))
async def delete_notebook(notebook: Notebook = Depends(find_notebook)) -> Response:
    del notebooks[notebook.id], notes[notebook.id]
    return Response(status_code=204)


@app.post("/notebooks/{notebook_id}/cover", responses=documented(400, 404))
async def upload_cover(
    picture: UploadFile,
    caption: str = Form(max_length=20),
    notebook: Notebook = Depends(find_notebook),
) -> Upload:
    return Upload(caption=caption, size=len(await picture.read()))


# The spec that FastAPI writes does not allow null for `due`, so an absent date is left out.
@app.post(
    "/notebooks/{notebook_id}/notes",
    status_code=201,
    responses=documented(404),
    response_model_exclude_none=True,
)
async def add_note(wanted: NewNote, notebook: Notebook = Depends(find_notebook)) -> Note:
    note = Note(id=next(ids), **wanted.dict())
    notes[notebook.id][note.id] = note
    return note


@app.get(
    "/notebooks/{notebook_id}/notes/{note_id}",
    responses=documented(404),
    response_model_exclude_none=True,
)
async def read_note(note: Note = Depends(find_note)) -> Note:
    return note

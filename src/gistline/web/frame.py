"""The routes that need no documents: the app's page, its script and styles, and the reading of an issues file."""

from pathlib import Path

from fastapi import APIRouter, Response, UploadFile
from fastapi.responses import HTMLResponse
from jinja2 import Environment, PackageLoader

from gistline import reading
from gistline.grouping import issues_file, plans
from gistline.options import POSITIONS
from gistline.rendering import html
from gistline.summarizing import methods
from gistline.web.replies import reply
from gistline.web.schemas import stated
from gistline.web.store import Store

_STATIC = Path(__file__).with_name("static")
_STYLES = ("widgets.css", "app.css", "intake.css", "tools.css")
_SCRIPTS = (
    "messages.js server.js queue.js edits.js saved.js intake.js contents.js controls.js filters.js themes.js "
    "stories.js editor.js mover.js merged.js exports.js state.js app.js"
).split()
"""In the order in which they run."""


def router(store: Store) -> APIRouter:
    routes = APIRouter()
    template = Environment(loader=PackageLoader(__package__), autoescape=True).get_template("app.html")
    page = template.render(
        positions=POSITIONS,
        setup={
            "workspace": store.first and store.first.id,
            "methods": {
                "brief": plans.METHODS,
                "summarize": {name: (*own, "known") for name, own in methods.METHODS.items()},
            },
        },
    )

    @routes.get("/")
    async def home() -> Response:
        return HTMLResponse(page)

    @routes.get("/app.css")
    def styles() -> Response:
        return Response(html.styles() + html.joined(_STATIC, _STYLES), media_type="text/css")

    @routes.get("/app.js")
    def scripts() -> Response:
        return Response(html.scripts() + html.joined(_STATIC, _SCRIPTS), media_type="text/javascript")

    @routes.post("/issues")
    def load_issues(file: UploadFile) -> Response:
        return reply(list(map(stated, issues_file.parse(reading.decode(file.file.read())))))

    return routes

"""The two request bodies that the installed games shape, drawn for `openapi.json` from their models."""

from typing import Any, Literal

from pydantic import BaseModel, create_model
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue, models_json_schema

from characters.games import all_games
from sessions.api import schemas
from sessions.commands.parsing import TABLE_ACTIONS, Envelope

_REF = "#/components/schemas/{model}"

ERRORS = {frozenset({401, 403, 404, 409, 413, 422, 429, 503}): schemas.Problem}
DONE: dict[Any, Any] = {204: None, **ERRORS}


class _WithBounds(GenerateJsonSchema):
    """Pydantic leaves a validated number's bounds under its own names, which JSON Schema doesn't know."""

    def generate_inner(self, schema: Any) -> JsonSchemaValue:
        names = self.ValidationsMapping.numeric
        return {names.get(key, key): value for key, value in super().generate_inner(schema).items()}


def _tagged(model: type[BaseModel], envelope: type[BaseModel], tag: str, value: str) -> type[BaseModel]:
    fields: dict[str, Any] = {
        name: (field.annotation, field) for name, field in envelope.model_fields.items()
    }
    fields |= {tag: (Literal[value], ...)} | {
        name: (field.annotation, field) for name, field in model.model_fields.items()
    }
    title = value.title().replace(".", "").replace("_", "") + tag.title()
    return create_model(title, __doc__=model.__doc__, __config__={"extra": "forbid"}, **fields)


def body_schemas() -> dict[str, Any]:
    actions = [*TABLE_ACTIONS, *(action for game in all_games() for action in game.actions)]
    unions = {
        schemas.Command.__name__: [_tagged(action, Envelope, "action", action.action) for action in actions],
        schemas.NewCharacter.__name__: [
            _tagged(game.character_fields, schemas.CharacterEnvelope, "game", game.slug)
            for game in all_games()
        ],
    }
    models = [model for members in unions.values() for model in members]
    refs, definitions = models_json_schema(
        [(model, "validation") for model in models], ref_template=_REF, schema_generator=_WithBounds
    )
    return dict(definitions["$defs"]) | {
        name: {"oneOf": [refs[model, "validation"] for model in members]} for name, members in unions.items()
    }

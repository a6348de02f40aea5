"""Replies that a browser saves as a file."""

from fastapi import Response


def download(content: str | bytes, name: str, media_type: str) -> Response:
    disposition = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(content, headers=disposition, media_type=media_type)

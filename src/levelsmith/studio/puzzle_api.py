"""The HTTP API of the puzzle."""

from fastapi import APIRouter

router = APIRouter()

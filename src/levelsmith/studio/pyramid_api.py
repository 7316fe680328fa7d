"""The HTTP API of the pyramid."""

from fastapi import APIRouter

router = APIRouter()

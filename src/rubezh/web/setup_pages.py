"""The pages that come before a game."""

from fastapi import APIRouter

router = APIRouter()

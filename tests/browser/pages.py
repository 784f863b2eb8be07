"""Sizes and steps that browser tests share."""

PHONE = (360, 740)
TABLET = (1024, 768)
UPRIGHT_TABLET = (768, 1024)
TV = (1920, 1080)
PASSWORD = "una clave larga"

"""Measures a release build of Vitrine beside other Server-Sent Events servers. Start it with ../run."""

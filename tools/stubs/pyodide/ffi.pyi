class JsException(Exception):
    message: str

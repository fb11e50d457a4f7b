def column_roles(line: str) -> dict[str, int]:
    return {}

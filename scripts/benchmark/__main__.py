import argparse
import importlib
import os

PARTS = (
    *("count", "screen", "moves", "table", "load", "guests", "pages"),
    *("archive", "readers", "memory"),
)


def main() -> None:
    parser = argparse.ArgumentParser("python -m scripts.benchmark")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}")
    parts = parser.parse_args().parts or PARTS
    if unknown := set(parts) - set(PARTS):
        parser.error(f"there is no part called {min(unknown)}")
    os.environ["KINAPA_DISCOVERY"] = "off"
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or every launch would compile anew
    for part in parts:
        print(f"\n## {part}\n")
        for line in importlib.import_module(f"scripts.benchmark.{part}").run():
            print(line, flush=True)


if __name__ == "__main__":
    main()

"""Compiles a file of wrong calls. Each line marked `// says: WORDS` must give one error, with those words.

No other line may give any.

usage: check_messages.py SOURCE COMPILER [FLAG...]
"""

import os
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

ERROR = re.compile(r": (?:fatal )?error: ")
MARK = re.compile(r"// says: (.*)")


def compiler_output(*command: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, capture_output=True, text=True, check=False, env=os.environ | {"LC_ALL": "C"})


def errors_by_line(messages: list[str], name: str) -> dict[int, list[str]]:
    """Each error under the source line that led to it, or under 0. Only g++ names that line before the error."""
    place = re.compile(rf"{re.escape(name)}:(\d+):|at line (\d+) of \S*{re.escape(name)}")
    if any("required from here" in message for message in messages):
        messages = messages[::-1]
    found: dict[int, list[str]] = defaultdict(list)
    for index, message in enumerate(messages):
        if ERROR.search(message):
            match = next(filter(None, map(place.search, messages[index:])), None)
            found[int(match[1] or match[2]) if match else 0].append(message)
    return found


def main() -> int:
    source, command = Path(sys.argv[1]), [*sys.argv[2:], "-DGAMMUT_TEST_MESSAGES"]
    lines = source.read_text("utf-8").splitlines()
    wanted = {number: mark[1] for number, line in enumerate(lines, 1) if (mark := MARK.search(line))}
    done = compiler_output(*command, str(source))
    found = errors_by_line((done.stdout + done.stderr).splitlines(), source.name)
    failures = 0
    for number in sorted(wanted.keys() | found.keys()):
        errors = found[number]
        if number not in wanted or len(errors) != 1 or wanted[number] not in errors[0]:
            print(
                f"{source}:{number}: wanted {wanted.get(number, 'no error')!r}, but got",
                *errors or ["none"],
                sep="\n  ",
            )
            failures += 1
    print(f"{len(wanted)} wrong calls, {failures} failures")
    return 1 if failures or not wanted else 0


if __name__ == "__main__":
    sys.exit(main())

import subprocess
import tempfile

from second_brain.models.reader import SECONDS, ReaderError


class CommandReader:
    def __init__(self, line: str) -> None:
        self.line, self.name = line, "command"

    def ask(self, prompt: str) -> str:
        with tempfile.TemporaryDirectory() as folder:
            try:
                done = subprocess.run(
                    self.line,
                    shell=True,
                    cwd=folder,
                    input=prompt,
                    capture_output=True,
                    encoding="utf-8",
                    timeout=SECONDS,
                )
            except subprocess.TimeoutExpired:
                raise ReaderError("The reader gave no answer in time. Try again.") from None
        if done.returncode:
            raise ReaderError(f"The reader exited with {done.returncode}. Check {'BRAIN_READER'}.")
        return done.stdout

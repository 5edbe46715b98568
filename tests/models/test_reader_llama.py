"""Both HTTP readers against llama.cpp's own server. Needs `llama-server` and the gguf package."""

import shutil
import socket
import subprocess
import time
from contextlib import suppress

import httpx
import numpy as np
import pytest

from second_brain.models import reader
from second_brain.models.reader import PromptError, ReaderError, ReaderSetting

gguf = pytest.importorskip("gguf")
pytestmark = pytest.mark.skipif(not shutil.which("llama-server"), reason="no llama-server")
WIDTH, CONTEXT = 32, 256


def write_model(path):
    """Its one layer does nothing. It says "Tromso" after any other token, and then stops."""
    tokens = ["<unk>", "<s>", "</s>", *(f"<0x{byte:02X}>" for byte in range(256)), "Tromso"]
    embedding, output = np.zeros((2, len(tokens), WIDTH), np.float32)
    embedding[:-1, 0] = embedding[-1, 1] = 1
    output[-1, 0] = output[2, 1] = 10
    writer = gguf.GGUFWriter(path, "llama")
    writer.add_context_length(CONTEXT)
    writer.add_embedding_length(WIDTH)
    writer.add_feed_forward_length(WIDTH)
    writer.add_block_count(1)
    writer.add_head_count(1)
    writer.add_layer_norm_rms_eps(1e-5)
    writer.add_tokenizer_model("llama")
    writer.add_token_list(tokens)
    writer.add_token_types([2, 3, 3, *[6] * 256, 1])
    writer.add_tensor("token_embd.weight", embedding)
    writer.add_tensor("output.weight", output)
    for name in ("output_norm", "blk.0.attn_norm", "blk.0.ffn_norm"):
        writer.add_tensor(f"{name}.weight", np.ones(WIDTH, np.float32))
    for name in ("attn_q", "attn_k", "attn_v", "attn_output", "ffn_gate", "ffn_up", "ffn_down"):
        writer.add_tensor(f"blk.0.{name}.weight", np.zeros((WIDTH, WIDTH), np.float32))
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    model = tmp_path_factory.mktemp("llama") / "model.gguf"
    write_model(model)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    options = f"--host 127.0.0.1 --port {port} -c {CONTEXT} -np 1 -t 1 --api-key right"
    with subprocess.Popen(["llama-server", "-m", model, *options.split()]) as server:
        try:
            for _ in range(600):
                with suppress(httpx.TransportError):
                    if httpx.get(f"http://127.0.0.1:{port}/health", trust_env=False).is_success:
                        break
                assert server.poll() is None
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}"
        finally:
            server.kill()


@pytest.mark.parametrize("kind", ["openai", "anthropic"])
def test_an_answer_a_long_prompt_and_a_wrong_key(address, kind, monkeypatch):
    llama = reader.reader_of(ReaderSetting(kind, "any", "", address, "LLAMA_KEY"))
    monkeypatch.setenv("LLAMA_KEY", "right")
    assert llama.ask("Where?") == "Tromso"
    with pytest.raises(PromptError, match="context"):
        llama.ask("word " * CONTEXT)
    monkeypatch.setenv("LLAMA_KEY", "wrong")
    with pytest.raises(ReaderError, match="Check its key"):
        llama.ask("Where?")

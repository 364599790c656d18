"""A language model of 32 layers in bf16, which decodes 32 tokens after a prompt of 256.

Its width is 1024, or the first argument.
"""

import sys

import torch
from torch import Tensor, nn
from torch.cuda import nvtx
from torch.nn import functional

WIDTH = int(sys.argv[1]) if len(sys.argv) > 1 else 1024
HEADS, HIDDEN, WORDS, LAYERS = WIDTH // 64, 3 * WIDTH, 2048, 32
PROMPT, DECODED = 256, 32


class Layer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.first_norm, self.second_norm = nn.RMSNorm(WIDTH), nn.RMSNorm(WIDTH)
        self.attention_in = nn.Linear(WIDTH, 3 * WIDTH, bias=False)
        self.attention_out = nn.Linear(WIDTH, WIDTH, bias=False)
        self.up = nn.Linear(WIDTH, 2 * HIDDEN, bias=False)
        self.down = nn.Linear(HIDDEN, WIDTH, bias=False)
        self.cache = nn.Buffer(torch.zeros(2, 1, HEADS, PROMPT + DECODED, WIDTH // HEADS))

    def forward(self, x: Tensor, start: int) -> Tensor:
        end = start + x.shape[1]
        parts = self.attention_in(self.first_norm(x)).unflatten(-1, (3, HEADS, -1)).permute(2, 0, 3, 1, 4)
        self.cache[..., start:end, :] = parts[1:]
        keys, values = self.cache[..., :end, :]
        mixed = functional.scaled_dot_product_attention(parts[0], keys, values, is_causal=not start)
        x = x + self.attention_out(mixed.transpose(1, 2).flatten(2))
        gate, signal = self.up(self.second_norm(x)).chunk(2, -1)
        return x + self.down(functional.silu(gate) * signal)


class Model(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.embedding = nn.Embedding(WORDS, WIDTH)
        self.layers = nn.ModuleList(Layer() for _ in range(LAYERS))
        self.head = nn.Linear(WIDTH, WORDS, bias=False)

    def forward(self, tokens: Tensor, start: int) -> Tensor:
        x = self.embedding(tokens)
        for layer in self.layers:
            x = layer(x, start)
        return self.head(x[:, -1:]).argmax(-1)


def main() -> None:
    torch.manual_seed(1)
    torch.set_grad_enabled(False)
    torch.backends.cuda.enable_cudnn_sdp(False)  # it would compile a kernel for each length
    model = Model()
    for weights in model.parameters():
        weights.copy_((weights * 32).round() / 32)  # few distinct values keep the capture small
    model = model.to("cuda", torch.bfloat16)
    token = model(torch.randint(WORDS, (1, PROMPT)).cuda(), 0)
    with nvtx.range("decode"):
        for start in range(PROMPT, PROMPT + DECODED):
            token = model(token, start)
    print(token.item())


main()

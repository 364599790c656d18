"""GPT-2 from Hugging Face's transformers, with made-up weights. It decodes 32 tokens after 128."""

import torch
import transformers

PROMPT, DECODED = 128, 32


def main() -> None:
    torch.manual_seed(1)
    torch.set_grad_enabled(False)
    torch.backends.cuda.enable_cudnn_sdp(False)  # it would compile a kernel for each length
    model = transformers.GPT2LMHeadModel(transformers.GPT2Config()).eval()
    pool = torch.randn(100_003) * 0.02
    for weights in model.parameters():
        if weights.dim() == 2:
            repeated = pool.repeat(weights.numel() // len(pool) + 1)
            weights.copy_(repeated[: weights.numel()].view_as(weights))
    model = model.to("cuda", torch.bfloat16)
    step = model(torch.randint(model.config.vocab_size, (1, PROMPT)).cuda(), logits_to_keep=1)
    with torch.cuda.nvtx.range("decode"):
        for _ in range(DECODED):
            step = model(step.logits[:, -1:].argmax(-1), past_key_values=step.past_key_values)
    print(step.logits.argmax().item())


main()

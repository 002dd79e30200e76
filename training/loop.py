"""The arguments and the training loop that every trainer shares."""

import argparse
import hashlib
import itertools
import math
import random
import signal
import sys
import threading
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import torch
from transformers import get_scheduler

CHECKPOINT = "checkpoint.pt"
MAX_GRADIENT_NORM = 1.0
# A run may be resumed with other values of these.
INCIDENTAL = {"output", "threads", "precision", "checkpoint_seconds", "log_steps"}


def count(text: str) -> int:
    """The type of an argument that is a whole number from 1."""
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def argument_parser(description: str | None, **defaults: object) -> argparse.ArgumentParser:
    """The common arguments, with a trainer's own `defaults` for them."""
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    add = parser.add_argument
    add("data", type=Path, nargs="+", help="JSON Lines files")
    add("--model", required=True, help="the base model: a name on the Hugging Face hub, or a folder")
    add("--output", type=Path, required=True, help="the folder for the checkpoint and the trained model")
    add("--epochs", type=count, default=1, help="passes over the data")
    add("--batch-size", type=count, default=8, help="examples a batch")
    add("--accumulate", type=count, default=1, help="batches a step")
    add("--max-steps", type=count, help="end the schedule and the run here")
    add("--rate", type=float, default=2e-5, help="the peak learning rate")
    add("--warmup", type=float, default=0.1, help="the share of steps over which the rate rises")
    add("--schedule", choices=["linear", "cosine"], default="linear", help="how the rate then falls")
    add("--weight-decay", type=float, default=0.01, help="of AdamW")
    add("--precision", choices=["auto", "bf16", "fp32"], default="auto", help="auto is bf16 where the hardware has it")
    add("--seed", type=int, default=0, help="of the order, the sampling, new weights and dropout")
    add("--threads", type=count, help="CPU threads; one a core unless given")
    add("--checkpoint-seconds", type=float, default=180, help="time between checkpoints")
    add("--log-steps", type=count, default=20, help="steps between lines of progress")
    parser.set_defaults(**defaults)
    return parser


def add_text_argument(parser: argparse.ArgumentParser) -> None:
    forms = ["full", "sketch", "digest"]
    parser.add_argument("--text", choices=forms, default="full", help="the form of reports and functions")


def start(parser: argparse.ArgumentParser) -> argparse.Namespace:
    """Parses the command line and seeds PyTorch. Call it before making the model, whose new weights are random."""
    args = parser.parse_args()
    torch.manual_seed(args.seed)
    if args.threads:
        torch.set_num_threads(args.threads)
    return args


def device() -> torch.device:
    return torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")


def autocast(args: argparse.Namespace) -> torch.autocast:
    kind = device().type
    if kind == "cuda":
        is_native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        is_native = kind == "cpu" and any(torch.cpu.get_capabilities().get(name) for name in ("avx512_bf16", "bf16"))
    enabled = args.precision == "bf16" or (args.precision == "auto" and is_native)
    return torch.autocast(kind, dtype=torch.bfloat16, enabled=enabled)


def shuffled_batches[T](items: Sequence[T], args: argparse.Namespace) -> list[Sequence[T]]:
    """The batches of every epoch, in an order that the seed fixes."""
    order = random.Random(args.seed)
    epochs = (order.sample(items, len(items)) for _ in range(args.epochs))
    return [batch for epoch in epochs for batch in itertools.batched(epoch, args.batch_size)]


def settings_of(args: argparse.Namespace) -> dict[str, str]:
    def digest(path: Path) -> str:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()

    settings = {name: str(value) for name, value in vars(args).items() if name not in INCIDENTAL}
    return settings | {"data": " ".join(map(digest, args.data))}


class Checkpoint:
    """The state of `parts` after some step of the run that `args` describe."""

    def __init__(self, args: argparse.Namespace, **parts: Any):
        args.output.mkdir(parents=True, exist_ok=True)
        self.path: Path = args.output / CHECKPOINT
        self.settings = settings_of(args)
        self.parts = parts

    def restore(self) -> int:
        """Returns the number of steps already taken."""
        if not self.path.exists():
            return 0
        saved = torch.load(self.path, map_location="cpu")
        changed = [name for name, value in self.settings.items() if saved["settings"].get(name, value) != value]
        if changed:
            sys.exit(f"{self.path} is of a run with other {', '.join(changed)}. Repeat that run or change --output.")
        for name, part in self.parts.items():
            part.load_state_dict(saved[name])
        print(f"Resuming after step {saved['step']}", flush=True)
        return saved["step"]

    def save(self, step: int) -> None:
        states = {name: part.state_dict() for name, part in self.parts.items()}
        partial = self.path.with_suffix(".partial")
        torch.save({"step": step, "settings": self.settings, **states}, partial)
        partial.replace(self.path)


def train[B](
    model: torch.nn.Module,
    batches: Sequence[B],
    loss_of: Callable[[B], torch.Tensor],
    args: argparse.Namespace,
    groups: list[dict[str, Any]] | None = None,
) -> None:
    """Takes `batches` once, in order, and leaves `model` trained. The same command resumes a run that was stopped.

    `loss_of` moves its tensors to `device()`, and may draw from `random` and `torch`: both are seeded at each step.
    `groups` are AdamW's, such as [{"params": head.parameters(), "lr": 1e-3}]; other parameters learn at --rate.
    SIGTERM or Ctrl-C ends the step, saves a checkpoint and exits.
    """
    steps = list(itertools.islice(itertools.batched(batches, args.accumulate), args.max_steps))
    if not steps:
        sys.exit("The data holds no usable example.")
    model.to(device()).train()
    learning = torch.nn.ParameterList(weight for weight in model.parameters() if weight.requires_grad)
    groups = [{**group, "params": list(group["params"])} for group in groups or []]
    grouped = {weight for group in groups for weight in group["params"]}
    groups.insert(0, {"params": [weight for weight in learning if weight not in grouped]})
    optimizer = torch.optim.AdamW(groups, lr=args.rate, weight_decay=args.weight_decay, fused=True)
    schedule = get_scheduler(args.schedule, optimizer, math.floor(args.warmup * len(steps)), len(steps))
    checkpoint = Checkpoint(args, weights=learning, optimizer=optimizer, schedule=schedule)
    done = checkpoint.restore()

    stopping = threading.Event()
    handlers = {number: signal.signal(number, lambda *_: stopping.set()) for number in (signal.SIGINT, signal.SIGTERM)}
    losses: list[float] = []
    saved_at = logged_at = time.monotonic()
    for step, step_batches in enumerate(steps[done:], done + 1):
        random.seed(f"{args.seed}/{step}")
        torch.manual_seed(random.getrandbits(63))
        losses.append(0)
        for batch in step_batches:
            with autocast(args):
                loss = loss_of(batch) / len(step_batches)
            loss.backward()
            losses[-1] += loss.item()
        if not torch.nn.utils.clip_grad_norm_(learning, MAX_GRADIENT_NORM).isfinite():
            sys.exit(f"The gradient of step {step} is not finite. Lower --rate, or give --precision fp32.")
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()

        now, is_last, must_stop = time.monotonic(), step == len(steps), stopping.is_set()
        if is_last or must_stop or step % args.log_steps == 0:
            mean, pace = sum(losses) / len(losses), (now - logged_at) / len(losses)
            print(f"step {step}/{len(steps)}  loss {mean:.4f}  {pace:.2f} s a step", flush=True)
            losses, logged_at = [], now
        if is_last or must_stop or now - saved_at >= args.checkpoint_seconds:
            checkpoint.save(step)
            saved_at = time.monotonic()
        if must_stop and not is_last:
            sys.exit("Stopped. Run the same command to resume.")
    for number, handler in handlers.items():
        signal.signal(number, handler)
    model.eval()

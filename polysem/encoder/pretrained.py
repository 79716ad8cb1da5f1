"""Loading from Hugging Face. What the cache has is loaded without a request."""

from pathlib import Path
from typing import Any

from polysem.errors import PolysemError

LAST_FILES = {
    "AutoConfig": "config.json",
    "AutoTokenizer": "tokenizer.json",
    "AutoModel": "model.safetensors",
}


def load_tokenizer(name: str) -> Any:
    return _load("AutoTokenizer", name)


def load_model(name: str, depth: int | None = None) -> Any:
    """With `depth`, the layers above it are left out."""
    config = _load("AutoConfig", name)
    if depth and depth < config.num_hidden_layers:
        config.num_hidden_layers = depth
    model = _load("AutoModel", name, config=config, dtype="float32", use_safetensors=True)
    return model.get_encoder() if config.is_encoder_decoder else model


def _load(loader: str, name: str, **options: Any) -> Any:
    import transformers  # takes seconds, so only where a model is really loaded
    from huggingface_hub import constants, logging, try_to_load_from_cache

    transformers.logging.set_verbosity_error()
    logging.set_verbosity_error()
    is_folder = Path(name).is_dir()
    try:
        cached = is_folder or isinstance(try_to_load_from_cache(name, LAST_FILES[loader]), str)
        if cached:
            transformers.logging.disable_progress_bar()
        return getattr(transformers, loader).from_pretrained(
            name, local_files_only=cached, **options
        )
    except (OSError, ValueError) as error:
        raise PolysemError(
            f"cannot load the encoder {name}: check the name and the connection, or run "
            f"`hf download {name}` on a connected machine and copy the result into "
            f"{constants.HF_HUB_CACHE} ({str(error).splitlines()[0]})"
        ) from None

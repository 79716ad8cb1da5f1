"""Loading from Hugging Face at one commit. What the cache has is loaded without a request."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from tokenizers import Tokenizer
from torch import Tensor, nn

from polysem.core.errors import PolysemError
from polysem.core.files import read_json
from polysem.encoder.bert import Bert, is_bert

WEIGHTS, PIECES = "model.safetensors", "tokenizer.json"

# The commits that the published figures and the shipped models come from.
KNOWN_REVISIONS = {
    "google-bert/bert-base-uncased": "86b5e0934494bd15c9632b12f734a8a67f723594",
    "google-bert/bert-large-uncased": "6da4b6a26a1877e173fca3225479512db81a5e5b",
    "FacebookAI/xlm-roberta-base": "e73636d4f797dec63c3081bb6ed5c7b0bb3f2089",
    "FacebookAI/xlm-roberta-large": "c23d21b0620b635a76227c604d44e43a9f0ee389",
    "sentence-transformers/all-MiniLM-L6-v2": "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2": (
        "e8f8c211226b894fcb81acc59f3b34ba3efd5f42"
    ),
    "sentence-transformers/paraphrase-multilingual-mpnet-base-v2": (
        "4328cf26390c98c5e3c738b4460a05b95f4911f5"
    ),
}


class AnyNetwork(nn.Module):
    """A model of transformers', which answers as `Bert` does."""

    def __init__(self, model: Any, longest: int) -> None:
        super().__init__()
        self.model, self.longest = model.eval(), longest
        self.skips_padding = False  # whatever it is told
        self.depth, self.width = model.config.num_hidden_layers, model.config.hidden_size

    @property
    def words(self) -> Tensor:
        return self.model.get_input_embeddings().weight.detach()

    def forward(self, ids: Tensor, mask: Tensor) -> list[Tensor]:
        output = self.model(input_ids=ids, attention_mask=mask.long(), output_hidden_states=True)
        return [states[mask] for states in output.hidden_states]


@dataclass(frozen=True)
class Pretrained:
    """A model's name or folder. Without `revision`, its known commit, or else its main branch."""

    name: str
    revision: str | None = None

    @cached_property
    def commit(self) -> str | None:
        """None for a folder."""
        return None if Path(self.name).is_dir() else self._folder.name

    def network(self, depth: int | None = None) -> Bert | AnyNetwork:
        """For inference. With `depth`, the layers above it are left out."""
        if not self._bert_config:
            return AnyNetwork(self.model(depth), self.tokenizer().model_max_length)
        with self._explained():
            return Bert(self._bert_config, self._fetch(WEIGHTS), depth)

    @cached_property
    def _bert_config(self) -> dict[str, Any] | None:
        with self._explained():
            config = read_json(self._folder / "config.json")
        return config if is_bert(config) and self._weights_file() == WEIGHTS else None

    def splitter(self) -> Tokenizer:
        """The tokenizer's core, which neither cuts nor pads."""
        if self.commit in KNOWN_REVISIONS.values():  # transformers changes nothing in these
            self._fetch("tokenizer_config.json")  # so that `tokenizer` too works offline
            with self._explained():
                found = Tokenizer.from_file(str(self._fetch(PIECES)))
        else:
            found = self.tokenizer().backend_tokenizer
        found.no_truncation()
        found.no_padding()
        return found

    def tokenizer(self) -> Any:
        return self._load("AutoTokenizer", PIECES)

    def model(self, depth: int | None = None) -> Any:
        """As transformers has it, for training."""
        config = self._load("AutoConfig", "config.json")
        if depth and depth < config.num_hidden_layers:
            config.num_hidden_layers = depth
        options = {"config": config, "dtype": "float32", "use_safetensors": True}
        model = self._load("AutoModel", self.weights()[-1].name, **options)
        return model.get_encoder() if config.is_encoder_decoder else model

    def weights(self) -> list[Path]:
        """One file, or its shards. Those that an interrupted download left out are fetched."""
        listing = self._fetch(self._weights_file())
        if listing.name == WEIGHTS:
            return [listing]
        with self._explained():
            shards = sorted(set(read_json(listing)["weight_map"].values()))
        return list(map(self._fetch, shards))

    def fetch(self) -> Path:
        """Loading is the one sure way to get every file that loading needs."""
        self.splitter()
        self.network(depth=1)
        return self._folder

    def files(self) -> list[Path]:
        """The configuration and the weights of a model that has been loaded."""
        return [self._folder / "config.json", *sorted(self._folder.glob("model*.safetensors"))]

    @cached_property
    def _folder(self) -> Path:
        from huggingface_hub import hf_hub_download, try_to_load_from_cache

        if Path(self.name).is_dir():
            return Path(self.name)
        revision = self.revision or KNOWN_REVISIONS.get(self.name)
        with self._explained():
            found = try_to_load_from_cache(self.name, "config.json", revision=revision)
            if not isinstance(found, str):
                found = hf_hub_download(self.name, "config.json", revision=revision)
        return Path(found).parent

    def _has(self, name: str) -> bool:
        return (self._folder / name).is_file()

    def _fetch(self, name: str) -> Path:
        if self.commit and not self._has(name):
            from huggingface_hub import hf_hub_download

            with self._explained():
                hf_hub_download(self.name, name, revision=self.commit)
        return self._folder / name

    def _weights_file(self) -> str:
        """Left to itself, transformers would ask the hub to convert a pickle."""
        names = WEIGHTS, f"{WEIGHTS}.index.json"
        found = next(filter(self._has, names), None)
        if not found and self.commit:
            from huggingface_hub import HfApi

            with self._explained():
                exists = HfApi().file_exists
                listed = (n for n in names if exists(self.name, n, revision=self.commit))
                found = next(listed, None)
        if not found:
            raise PolysemError(
                f"the encoder {self.name} has no model.safetensors, and polysem loads no pickle: "
                "convert it with transformers' `save_pretrained`, and name the new folder"
            )
        return found

    def _load(self, loader: str, last_file: str, **options: Any) -> Any:
        import transformers  # takes seconds, so only where a model is really loaded

        transformers.logging.set_verbosity_error()
        if is_local := not self.commit or self._has(last_file):
            transformers.logging.disable_progress_bar()
        with self._explained():
            return getattr(transformers, loader).from_pretrained(
                self.name, revision=self.commit, local_files_only=is_local, **options
            )

    @contextmanager
    def _explained(self) -> Iterator[None]:
        from huggingface_hub import constants, logging

        logging.set_verbosity_error()
        try:
            yield
        except PolysemError:
            raise
        except Exception as error:  # the hub, its HTTP client and the loaders each raise their own
            revision = self.revision or KNOWN_REVISIONS.get(self.name, "main")
            cause = str(error).partition("\n")[0]
            raise PolysemError(
                f"cannot load the encoder {self.name}: check the name and the connection, or run "
                f"`hf download {self.name} --revision {revision}` on a connected machine and copy "
                f"the result into {constants.HF_HUB_CACHE} ({cause})"
            ) from None

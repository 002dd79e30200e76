"""Writes a BERT, a ModernBERT, a T5 and a Llama of random weights, with vocabularies learnt from a given file."""

import sys
from pathlib import Path

import torch
import transformers as hf

lines = Path(sys.argv[1]).read_text(encoding="utf-8").replace("\\n", " ").splitlines()
hf.logging.disable_progress_bar()
torch.manual_seed(0)
size = {"hidden_size": 32, "intermediate_size": 64, "num_hidden_layers": 2, "num_attention_heads": 4}

tokenizer = hf.BertTokenizer().train_new_from_iterator(lines, 500, show_progress=False)
tokenizer.save_pretrained("bert")
hf.BertModel(hf.BertConfig(vocab_size=len(tokenizer), initializer_range=0.1, **size)).save_pretrained("bert")

special = {"cls_token": "[CLS]", "sep_token": "[SEP]", "pad_token": "[PAD]"}
tokenizer = hf.RobertaTokenizer(**special).train_new_from_iterator(lines, 500, show_progress=False)
tokenizer.save_pretrained("modernbert")
ids = {f"{name}_token_id": getattr(tokenizer, f"{name}_token_id") for name in ("cls", "sep", "pad", "bos", "eos")}
deeper = {**size, "num_hidden_layers": 4, "initializer_range": 0.2}
config = hf.ModernBertConfig(vocab_size=len(tokenizer), **ids, **deeper)
hf.ModernBertModel(config).save_pretrained("modernbert")

tokenizer = hf.T5Tokenizer().train_new_from_iterator(lines, 500, show_progress=False)
tokenizer.save_pretrained("t5")
shape = {"d_model": 32, "d_kv": 8, "d_ff": 64, "num_layers": 2, "num_heads": 4, "decoder_start_token_id": 0}
hf.T5ForConditionalGeneration(hf.T5Config(vocab_size=len(tokenizer), **shape)).save_pretrained("t5")

tokenizer = hf.GPT2Tokenizer().train_new_from_iterator(lines, 500, show_progress=False)
tokenizer.chat_template = (
    "{% for message in messages %}{{ message.role }}: {{ message.content }}{{ eos_token }}{% endfor %}"
    "{% if add_generation_prompt %}assistant:{% endif %}"
)
tokenizer.save_pretrained("llama")
# Large weights make attention sharp, so that a mistake in converting it changes the output.
config = hf.LlamaConfig(vocab_size=len(tokenizer), num_key_value_heads=2, initializer_range=0.3, **size)
hf.LlamaForCausalLM(config).save_pretrained("llama")

"""Prints what the Hugging Face libraries make of an input, with none of the project's code."""

import json
import sys

import transformers as hf
from sentence_transformers import SentenceTransformer

kind, folder, given = sys.argv[1], sys.argv[2], json.loads(sys.argv[3])
tokenizer = hf.AutoTokenizer.from_pretrained(folder)
if kind == "vectors":
    answer = SentenceTransformer(folder).encode(given, normalize_embeddings=True)
elif kind == "logits":
    model = getattr(hf, hf.AutoConfig.from_pretrained(folder).architectures[0]).from_pretrained(folder)
    answer = model(**tokenizer(given, padding=True, truncation=True, return_tensors="pt")).logits.flatten(1)[:, 0]
else:
    inputs = tokenizer.apply_chat_template(given, add_generation_prompt=True, return_tensors="pt")
    answer = hf.AutoModelForCausalLM.from_pretrained(folder)(**inputs).logits[0, -1].log_softmax(0)
print(json.dumps(answer.tolist()))

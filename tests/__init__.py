import os

# NumPy's AVX-512 `exp` differs in its last digit, which can break a bot's tie the other way. The recorded digests are
# from a processor without it.
os.environ.setdefault("NPY_DISABLE_CPU_FEATURES", "X86_V4 AVX512_ICL AVX512_SPR")

"""Look for a word wherever PrIA might have left it."""

from pathlib import Path

from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

PAGE, RESERVE, IV, SALT, WAL_HEADER, FRAME_HEADER = 4096, 80, 16, 16, 32, 24


def files_holding(word, *folders):
    spellings = [
        form.encode(code) for form in (word, word.lower()) for code in ("utf-8", "utf-16-le")
    ]
    files = (path for folder in folders for path in Path(folder).rglob("*") if path.is_file())
    return [path for path in files if any(form in path.read_bytes() for form in spellings)]


def decrypted_store(home):
    """Every page of the store and its log, freed ones included, decrypted without SQLCipher."""
    key = bytes.fromhex(home.key_file.read_text())
    database = home.store_file.read_bytes()
    pages = [(n // PAGE + 1, database[n : n + PAGE]) for n in range(0, len(database), PAGE)]
    log_file = Path(f"{home.store_file}-wal")
    log = log_file.read_bytes() if log_file.exists() else b""
    for n in range(WAL_HEADER, len(log), FRAME_HEADER + PAGE):
        pages.append((int.from_bytes(log[n : n + 4]), log[n + FRAME_HEADER :][:PAGE]))
    plain = []
    for number, page in pages:
        body, iv = page[SALT if number == 1 else 0 : -RESERVE], page[-RESERVE:][:IV]
        plain.append(Cipher(algorithms.AES(key), modes.CBC(iv)).decryptor().update(body))
    return b"".join(plain).lower()

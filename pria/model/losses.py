"""What a destructive control takes away."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Loss:
    pages: int = 0
    likes: int = 0
    dislikes: int = 0
    saves: list[str] = field(default_factory=list)
    """Their titles."""
    imports: int = 0
    mutes: int = 0
    follows: int = 0
    feeds: int = 0
    accounts: int = 0

    def __bool__(self) -> bool:
        return any(vars(self).values())

    def __str__(self) -> str:
        """Such as "78 pages, 2 likes and 1 save"."""
        counts = vars(self) | {"saves": len(self.saves)}
        *parts, last = (
            f"{count:,} {noun.removesuffix('s') if count == 1 else noun}"
            for noun, count in counts.items()
            if count or (noun == "pages" and not self)
        )
        return f"{', '.join(parts)} and {last}" if parts else last

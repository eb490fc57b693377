"""The tables and the groups of one database, joined together."""

from collections.abc import Callable, Collection

from companion.service.groups import Groups
from companion.service.tables import Tables
from companion.storage.log_store import group_store, table_store


class Services:
    """Each app has its own instance, since the caches inside belong to that app's database."""

    def __init__(self) -> None:
        self.on_change: Callable[[int], None] = lambda channel: None
        """Called with the channel of each table or group that this process changes."""
        self.tables = Tables(self._announce, lambda group_id: self.groups.by_id(group_id))
        self.groups: Groups = Groups(self._announce, self.tables)

    def _announce(self, channel: int) -> None:
        self.on_change(channel)


def current_versions(channels: Collection[int]) -> dict[int, int]:
    """The version of the table or group on each channel. Deleted ones are left out."""
    group_ids = [-channel for channel in channels if channel < 0]
    groups = group_store.heads(group_ids) if group_ids else []
    tables = {head.id: head.version for head in table_store.heads(channels)}
    return tables | {-head.id: head.version for head in groups}

"""Going through a table of any size in flat memory, with no connection held between pages."""

from collections.abc import Iterator, Sequence
from typing import Any

from sqlalchemy import Column, Select, literal, tuple_

from service.archive.database import Database


def pages(
    database: Database, query: Any, order: Sequence[Column[Any]], size: int = 100
) -> Iterator[Sequence[Any]]:
    """The query's rows. It must select the columns of `order`, which must tell rows apart."""
    first: Select[Any] = query.order_by(*order).limit(size)
    page = first
    while True:
        with database.reading() as connection:
            rows = connection.execute(page).all()
        if not rows:
            return
        yield rows
        last = [literal(rows[-1]._mapping[column], column.type) for column in order]
        # The second condition implies the first, which lets an index on that column alone be used.
        page = first.where(order[0] >= last[0], tuple_(*order) > tuple_(*last))

"""Parquet."""

from collections.abc import Iterator

import pyarrow.parquet as pq

from gistline.document import Document, Skipped
from gistline.reading.file import File, check_expansion
from gistline.reading.tables.rows import SAMPLE, from_records


def read(file: File) -> Iterator[Document | Skipped]:
    table = pq.ParquetFile(file.stream, buffer_size=1 << 20, pre_buffer=False)
    groups = map(table.metadata.row_group, range(table.num_row_groups))
    check_expansion(sum(group.total_byte_size for group in groups), file.size())
    batches = table.iter_batches(SAMPLE, use_threads=False)
    yield from from_records((record for batch in batches for record in batch.to_pylist()), file.wanted.text)

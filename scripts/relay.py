"""A TCP relay on loopback that can lag, stall and be overheard."""

import asyncio
import threading
from asyncio import StreamReader, StreamWriter
from random import Random
from typing import Self

# Each chunk has the time at which it is due. An empty one means that the sender has closed.
Chunks = asyncio.Queue[tuple[float, bytes]]


class Relay:
    """Each way, every chunk takes `delay` seconds and up to `jitter` more, and stays in order.

    `target` may be changed, for later connections. `streams` has the bytes of each direction of
    each connection.
    """

    def __init__(self, target: str, delay: float = 0.0, jitter: float = 0.0, seed: int = 0) -> None:
        self.target, self.delay, self.jitter = target, delay, jitter
        self.streams: list[bytearray] = []
        self._rng = Random(seed)
        self._flowing = asyncio.Event()
        self._flowing.set()
        self._tasks: set[asyncio.Task[None]] = set()
        self._loop = asyncio.new_event_loop()
        self._server = self._loop.run_until_complete(
            asyncio.start_server(self._accept, "127.0.0.1", 0)
        )
        self.address = f"127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def stall(self) -> None:
        """Nothing gets through, not even the news that one end has closed."""
        self._loop.call_soon_threadsafe(self._flowing.clear)

    def resume(self) -> None:
        self._loop.call_soon_threadsafe(self._flowing.set)

    def close(self) -> None:
        asyncio.run_coroutine_threadsafe(self._stop(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    async def _stop(self) -> None:
        self._server.close()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def _accept(self, reader: StreamReader, writer: StreamWriter) -> None:
        self._tasks.add(self._loop.create_task(self._relay(reader, writer)))

    async def _relay(self, near_reader: StreamReader, near_writer: StreamWriter) -> None:
        host, port = self.target.rsplit(":", 1)
        writers = [near_writer]
        try:
            far_reader, far_writer = await asyncio.open_connection(host, int(port))
            writers.append(far_writer)
            async with asyncio.TaskGroup() as group:
                for reader, writer in ((near_reader, far_writer), (far_reader, near_writer)):
                    chunks = Chunks()
                    group.create_task(self._take(reader, chunks))
                    group.create_task(self._give(chunks, writer))
        except OSError:
            pass  # nobody listens there, which the near end learns by being hung up on
        finally:
            for writer in writers:
                writer.close()

    async def _take(self, reader: StreamReader, chunks: Chunks) -> None:
        stream, data = bytearray(), None
        self.streams.append(stream)
        while data != b"":
            try:
                data = await reader.read(65536)
            except OSError:
                data = b""
            stream += data
            lag = self.delay + self.jitter * self._rng.random()
            chunks.put_nowait((self._loop.time() + lag, data))

    async def _give(self, chunks: Chunks, writer: StreamWriter) -> None:
        while not writer.is_closing():
            due, data = await chunks.get()
            await asyncio.sleep(due - self._loop.time())
            await self._flowing.wait()
            if data:
                writer.write(data)
            else:
                writer.close()

"""A slow link on loopback, as between a student and a distant hub."""

import asyncio
import threading
from contextlib import contextmanager, suppress

ROUND_TRIP, BITS_A_SECOND = 0.1, 10e6


@contextmanager
def relay(port):
    """Yield a port of 127.0.0.1 that passes everything to and from this one, late and slowly."""
    loop = asyncio.new_event_loop()
    free_at = {"up": 0.0, "down": 0.0}  # All connections share the one wire.

    async def carry(reader, writer, way):
        parcels = asyncio.Queue()

        async def deliver():
            while True:
                due, data = await parcels.get()
                await asyncio.sleep(due - loop.time())
                if not data:
                    return writer.close()
                writer.write(data)

        delivery = asyncio.create_task(deliver())
        with suppress(ConnectionError):
            while data := await reader.read(16_384):
                free_at[way] = max(free_at[way], loop.time()) + 8 * len(data) / BITS_A_SECOND
                parcels.put_nowait((free_at[way] + ROUND_TRIP / 2, data))
        parcels.put_nowait((loop.time(), b""))
        await delivery

    async def connect(reader, writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(carry(reader, far_writer, "up"), carry(far_reader, writer, "down"))

    threading.Thread(target=loop.run_forever, daemon=True).start()
    starting = asyncio.start_server(connect, "127.0.0.1", 0)
    server = asyncio.run_coroutine_threadsafe(starting, loop).result()
    try:
        yield server.sockets[0].getsockname()[1]
    finally:
        loop.call_soon_threadsafe(server.close)

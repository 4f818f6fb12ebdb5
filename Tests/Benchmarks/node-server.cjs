// The usual hand-written SSE server: one shared frame, no handling of slow readers.
const subscribers = new Set();
require('node:http').createServer((req, res) => {
  if (req.method === 'GET') {
    res.writeHead(200, { 'Content-Type': 'text/event-stream', 'Cache-Control': 'no-cache' });
    res.flushHeaders();
    subscribers.add(res);
    res.on('close', () => subscribers.delete(res));
    return;
  }
  const parts = [];
  req.on('data', (part) => parts.push(part)).on('end', () => {
    const frame = Buffer.from(`data: ${Buffer.concat(parts)}\n\n`);
    for (const subscriber of subscribers) subscriber.write(frame);
    res.writeHead(204).end();
  });
}).listen({ host: '127.0.0.1', port: Number(process.argv[2]), backlog: 4096 });

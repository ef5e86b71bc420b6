// Serves on a free port, which it prints, until its input ends.
const path = require('node:path');
const express = require('express');

const app = express();
app.use(express.json({ limit: '1mb' }));
app.use('/static', express.static(path.join(__dirname, 'public')));
app.post('/items/:id', (request, response) => {
  response.status(201).json({ id: request.params.id, query: request.query, body: request.body });
});
app.get('/broken', async (request) => request.missing.property);

const server = app.listen(0, '127.0.0.1', () => console.log(server.address().port));
process.stdin.on('end', () => server.close()).resume();

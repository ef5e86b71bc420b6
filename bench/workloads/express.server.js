// An express app with a middleware and a JSON route. It prints its port; the harness loads it with wrk.
const express = require('express');

const app = express();
app.use(express.json());
app.get('/:name', (request, response) => response.json({ name: request.params.name, host: request.hostname }));
const server = app.listen(0, '127.0.0.1', () => console.log(String(server.address().port)));

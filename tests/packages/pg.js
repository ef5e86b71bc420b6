const { Client } = require('pg');

async function main() {
  const client = new Client();
  client.connection.on('authenticationSASL', ({ mechanisms }) => console.log(mechanisms));
  try {
    await client.connect();
    const { rows } = await client.query('select current_user, $1::text as echo', ['é🎵']);
    console.log(rows);
  } catch (error) {
    console.log(error.code, error.message);
  } finally {
    await client.end();
  }
}

main();

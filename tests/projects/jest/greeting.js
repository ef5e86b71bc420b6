const { now } = require('./clock');

exports.greet = async (name) => {
  await new Promise((resolve) => setTimeout(resolve, 60_000));
  return `Hello, ${name}! It is ${now()}.`;
};

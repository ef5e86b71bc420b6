const Redis = require('ioredis');

const redis = new Redis(Number(process.env.REDIS_PORT), process.env.REDIS_HOST);
redis
  .multi()
  .set('count', 41)
  .incr('count')
  .exec()
  .then(console.log)
  .finally(() => redis.quit());

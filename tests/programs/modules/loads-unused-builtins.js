const cluster = require('cluster');
console.log(cluster.isPrimary, cluster.isMaster, cluster.isWorker, cluster.workers, cluster.worker);
cluster.once('setup', (settings) => console.log('setup', settings.silent, settings.args));
cluster.setupPrimary({ silent: true });

console.log(require('domain').active);
console.log(require('inspector').url(), require('inspector/promises').url());
console.log(require('trace_events').getEnabledCategories());
console.log(require('node:sea').isSea(), !require('v8').startupSnapshot.isBuildingSnapshot());
console.log(require('_http_server').ServerResponse === require('http').ServerResponse);
console.log(require('_http_common')._checkIsHttpToken('a b'));

const { constants, Http2ServerRequest } = require('http2');
console.log(constants.HTTP2_HEADER_PATH, constants.HTTP2_HEADER_CONTENT_TYPE);
console.log(constants.HTTP_STATUS_TEAPOT, constants.NGHTTP2_CANCEL, constants.HTTP2_METHOD_GET);
console.log({} instanceof Http2ServerRequest);

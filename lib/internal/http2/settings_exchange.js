'use strict';
// The settings of a session's two ends, and those that wait to be acknowledged.

const { http2Error } = require('internal/http2/errors');
const { limitOf } = require('internal/http2/limits');
const { Awaited } = require('internal/http2/pings');
const { getPackedSettings, toSettingsObject } = require('internal/http2/settings');

/** @import { SessionLink } from 'internal/http2/session_link' */
/** @import { Settings } from 'internal/http2/settings' */

const native = binding('http2');

/** Those that nghttp2 keeps, in the order that Node shows them. */
const KNOWN_IDS = [1, 2, 4, 5, 3, 6, 8];

class SettingsExchange {
  /** With those that wait for the connection. */
  unacknowledgedCount = 0;
  /** @type {Awaited[]} */
  #sent = [];
  /** @type {Record<'local' | 'remote', Map<number, number>>} */
  #custom = { local: new Map(), remote: new Map() };
  /** @type {Partial<Record<'local' | 'remote', Settings>>} */
  #shown = {};
  #link;

  /** @param {SessionLink} link */
  constructor(link) {
    this.#link = link;
  }

  /** @param {'local' | 'remote'} side @returns {Settings} */
  of(side) {
    const { transport, isDestroyed } = this.#link;
    if (!transport || isDestroyed) return {};
    return (this.#shown[side] ??= toSettingsObject([
      ...KNOWN_IDS.flatMap((id) => [id, native.setting(transport.handle, side === 'local', id)]),
      ...[...this.#custom[side]].flat(),
    ]));
  }

  /** @param {Settings | undefined} settings @param {AnyFunction | undefined} callback */
  send(settings, callback) {
    const link = this.#link;
    const packed = getPackedSettings(settings);
    const custom = Object.entries(settings?.customSettings ?? {});
    this.unacknowledgedCount++;
    link.whenConnected(() => {
      if (this.#sent.length >= limitOf(link.options.maxOutstandingSettings, 10, 1)) {
        return link.session.destroy(http2Error('MAX_PENDING_SETTINGS_ACK'));
      }
      for (const [id, value] of custom) this.#custom.local.set(Number(id), value);
      this.#sent.push(new Awaited('HTTP2SETTINGS', callback));
      link.submit(native.settings, packed);
    });
  }

  /** nghttp2 refuses an acknowledgement that nothing waits for. */
  onAcknowledged() {
    const [awaited] = this.#sent.splice(0, 1);
    this.unacknowledgedCount--;
    this.#shown.local = undefined;
    const settings = this.of('local');
    awaited.settle(null, settings, awaited.elapsedMs);
    this.#link.session.emit('localSettings', settings);
  }

  /** @param {[id: number, value: number][]} pairs */
  onRemote(pairs) {
    const { options, session } = this.#link;
    for (const [id, value] of pairs) {
      if (options.remoteCustomSettings?.includes(id)) this.#custom.remote.set(id, value);
    }
    this.#shown.remote = undefined;
    session.emit('remoteSettings', this.of('remote'));
  }
}

module.exports = { SettingsExchange };

// What rondo's own things are called. A trace has them in English; the names of APIs are never changed.
import type { Item } from '../trace/recording';
import { tight } from './phrase';

interface Names {
  queue: (name: string) => string;
  phase: (name: string) => string;
  kind: (name: string) => string;
  detail: (text: string, item: Item) => string;
  /** Of a trace's last event, where that is a cut. */
  cutDetail: (text: string) => string;
  /** As rondo labels a player. */
  label: (text: string) => string;
}

const same = (text: string) => text;

export const englishNames: Names = {
  queue: same,
  phase: same,
  kind: same,
  detail: same,
  cutDetail: same,
  label: same,
};

const lookUp = (table: Record<string, string>) => (name: string) =>
  Object.hasOwn(table, name) ? table[name] : name;

const PHASES = {
  timers: 'タイマー',
  pending: '保留',
  idle: 'アイドル',
  prepare: '準備',
  poll: 'ポーリング',
  check: 'チェック',
  close: 'クローズ',
  task: 'タスク',
  render: '描画',
};

const QUEUES = {
  ...PHASES,
  ticks: 'ティック',
  microtasks: 'マイクロタスク',
  tasks: 'タスク',
  frames: 'フレーム',
};

/** Those of src/record/kinds.h that are not an API's name already. */
const KINDS = {
  timer: 'タイマー',
  immediate: 'setImmediate',
  'animation frame': 'フレーム',
  'idle callback': 'アイドル処理',
  message: 'メッセージ',
  'signal timeout': 'シグナルのタイムアウト',
  click: 'クリック',
  script: 'スクリプト',
  rejections: '拒否の報告',
  callback: 'コールバック',
  job: 'ジョブ',
  tcp: 'TCP ソケット',
  pipe: 'パイプ',
  terminal: '端末',
  'tcp server': 'TCP サーバー',
  'pipe server': 'パイプのサーバー',
  udp: 'UDP ソケット',
  'dns query': 'DNS の問い合わせ',
  stdout: '標準出力',
  stderr: '標準エラー出力',
  child: '子プロセス',
  signal: 'シグナル',
  'file watcher': 'ファイルの監視',
  'file poller': 'ファイルの定期確認',
  'thread-safe function': 'スレッドセーフ関数',
  'addon thread': 'アドオンのスレッド',
  'addon work': 'アドオンの処理',
  'wake-ups': 'ループへの通知',
  signals: 'シグナル',
  'file changes': 'ファイルの変更',
  connect: '接続',
  write: '書き込み',
  shutdown: '送信の終了',
  send: '送信',
};

/** The first pattern that fits gives the wording. */
type Rewording = [pattern: RegExp, wording: string][];

function reword(text: string, rewording: Rewording) {
  const rule = rewording.find(([pattern]) => pattern.test(text));
  return rule ? text.replace(...rule) : text;
}

// A detail is in one of the few forms of src/record/record.c, or else is all the user's text.
const ROLES: Rewording = [
  [/^to (.*)/s, '$1 宛て'],
  [/^from (.*)/s, '$1 から'],
  [/^on (.*)/s, '$1 上'],
  [/^stdin of (.*)/s, '$1 の標準入力'],
  [/^stdout of (.*)/s, '$1 の標準出力'],
  [/^stderr of (.*)/s, '$1 の標準エラー出力'],
  [/^(stdio\[\d+\]) of (.*)/s, '$2 の $1'],
  [/^IPC channel of (.*)/s, '$1 の IPC チャネル'],
  [/^IPC channel to the parent$/, '親プロセスへの IPC チャネル'],
];
const RESOURCES: Rewording = [
  [/^standard input$/, '標準入力'],
  [/^standard output$/, '標準出力'],
  [/^standard error$/, '標準エラー出力'],
  [/^descriptor (\d+)$/, 'ディスクリプター $1'],
  [/^thread (\d+)$/, 'スレッド $1'],
  [/^to thread (\d+)$/, 'スレッド $1 宛て'],
  [/^(\d+) bytes$/, '$1 バイト'],
  [/^(\d+) iterations$/, '反復 $1 回'],
];
const HAS_TWO_PATHS = /^fs\.(rename|copyFile|cp|link|symlink)$/;
const HAS_ROLE = /^(tcp|udp|pipe|terminal|MessagePort|connect|write|shutdown|send)\b/;

function detail(text: string, { kindName }: Item) {
  if (HAS_TWO_PATHS.test(kindName)) {
    // If a path has the word too, nothing tells which is rondo's.
    const paths = text.split(' to ');
    return paths.length === 2 ? tight`${paths[0]} から ${paths[1]} へ` : text;
  }
  const worded = reword(text, HAS_ROLE.test(kindName) ? [...RESOURCES, ...ROLES] : RESOURCES);
  return worded.replace(/ \(pid (\d+)\)/, ' (PID $1)');
}

export const japaneseNames: Names = {
  queue: lookUp(QUEUES),
  phase: lookUp(PHASES),
  kind: lookUp(KINDS),
  detail,
  cutDetail: (text) =>
    reword(text, [
      [/^(\d+) events$/, 'イベント $1 件'],
      [/^status (\d+)$/, '終了コード $1'],
    ]),
  label: lookUp({ 'the usual order': '通常の順序', browser: 'ブラウザー' }),
};

import type { pageEnglish } from './page-english';
import { say } from './phrase';

export const pageJapanese: typeof pageEnglish = {
  noEvent: 'リスナーに届いたイベントはまだありません。',
  noNodes: 'ドキュメントは空です。',
  dispatchers: { user: 'ユーザー操作', script: 'スクリプトから', browser: 'ブラウザーから' },
  phases: { capture: 'キャプチャ', target: 'ターゲット', bubble: 'バブリング' },
  within: (type) => `${type} の途中`,
  stopped: '伝播を停止',
  prevented: '既定の動作を取り消し',
  acted: '既定の動作',
  over: '終了',
  noBubbling: 'バブリングなし',
  goToListener: (node) => `${node} のこのリスナーへ移動`,
  marks: { added: '追加', changed: '変更', removed: '削除' },
  cuts: { document: '以降は記録なし', events: '以降は記録なし' },
  text: (quoted) => `テキスト ${quoted}`,
  comment: 'コメント',

  dispatch: {
    user: (type, node) =>
      say`ユーザーの ${type} が ${node} へ向かいます。リスナーを呼ぶのはブラウザーなので、スタックの下にスクリプトはありません。`,
    script: (type, node) =>
      say`スクリプトが ${node} で ${type} を起こします。そのスクリプトが${'スタックに残ったまま'}、リスナーがすぐに呼ばれます。`,
    browser: (type, node) =>
      say`ブラウザーが ${node} に ${type} を送り、リスナーを呼びます。スタックの下にスクリプトはありません。`,
  },
  listener: {
    capture: (type, node) =>
      say`${type} はターゲットへ下る途中で、${node} の${'キャプチャ'}リスナーを呼びます。`,
    target: (type, node) => say`${type} は${'ターゲット'}にあり、${node} のリスナーを呼びます。`,
    bubble: (type, node) =>
      say`${type} はターゲットから${'バブリング'}で上り、${node} のリスナーを呼びます。`,
  },
  microtasksWait: (type) =>
    say`リスナーは終わりましたが、${type} を起こしたスクリプトが${'まだスタックにある'}ので、マイクロタスクは待ちます。`,
  scriptRemains: (type) =>
    say`リスナーは終わりました。${type} を起こしたスクリプトはまだスタックにあります。`,
  microtaskAfterListener: (type) =>
    say`リスナーが戻って${'スタックが空'}になったので、${type} が先へ進む前にマイクロタスクを実行します。`,
  taskGoesOn: () => say`マイクロタスクは残っていないので、${'同じタスク'}の続きに進みます。`,
  stop: (type) =>
    say`${type} の${'伝播を止めます'}。ここにある同じフェーズの残りのリスナーは呼ばれますが、先へは進みません。`,
  stopAtOnce: (type) => say`${type} の${'伝播を直ちに止めます'}。ほかのリスナーは呼ばれません。`,
  prevent: (type) =>
    say`${'preventDefault'} は ${type} に既定の動作があれば取り消します。伝播は止めません。`,
  preventIgnored: {
    late: (type) =>
      say`${type} の配送はもう終わっているので、${'preventDefault'} は間に合いません。`,
    passive: (type) =>
      say`この ${type} のリスナーはパッシブなので、${'preventDefault'} は効きません。`,
    uncancelable: (type) =>
      say`この ${type} は取り消せないので、${'preventDefault'} は効きません。`,
  },
  actions: {
    check: (node) => say`${'既定の動作'}は取り消されなかったので、${node} の状態が確定します。`,
    submit: (node) =>
      say`${'既定の動作'}は取り消されなかったので、${node} がフォームの送信を求めます。`,
    reset: (node) =>
      say`${'既定の動作'}は取り消されなかったので、${node} がフォームのリセットを求めます。`,
    link: (node) => say`リンク ${node} の${'既定の動作'}は取り消されませんでした。`,
    label: (node) =>
      say`クリックをコントロールに渡すという ${node} の${'既定の動作'}は、取り消されませんでした。`,
    details: (node) => say`${'既定の動作'}は取り消されなかったので、${node} が詳細を開閉します。`,
  },
  dispatchEnds: (type) => say`${type} の配送が終わりました。`,
  dispatchUnheard: (type) => say`${type} の配送が終わりました。呼ばれたリスナーはありません。`,
  dispatchPrevented: (type) => say`${type} の配送が終わりました。${'既定の動作は取り消し'}です。`,

  pageBegins: () =>
    say`ページの読み込みが始まります。${'パーサー'}がドキュメントを組み立て、すぐ実行すべきスクリプトがあるとそこで止まります。`,
  loadingPauses: () =>
    say`${'スタックが空'}に戻ったので、マイクロタスクがあれば、ページの処理を続ける前に実行します。`,
  parse: () => say`${'パーサー'}が HTML を読み進め、見つけたものをドキュメントに加えます。`,
  add: (node, parent) => say`ドキュメントはすぐに変わります。${parent} に ${node} が加わります。`,
  remove: (node, parent) =>
    say`ドキュメントはすぐに変わります。${parent} から ${node} が外れます。`,
  setAttribute: (node, name, value) => say`${node} の属性 ${name} が ${value} になります。`,
  removeAttribute: (node, name) => say`${node} から属性 ${name} が外れます。`,
  setText: (parent, text) => say`${parent} の中のテキストが ${text} になります。`,
  setValue: (node, value) => say`${node} の${'値'}が ${value} になります。`,
  check: (node) => say`${node} に${'チェックが入ります'}。`,
  uncheck: (node) => say`${node} の${'チェックが外れます'}。`,
  select: (node) => say`${node} が${'選択されます'}。`,
  unselect: (node) => say`${node} の${'選択が外れます'}。`,
  queueObservers: () =>
    say`ノードが変わりますが、${'MutationObserver'} はすぐには呼ばれません。1 つの${'マイクロタスク'}が、実行までに起きた変更をまとめて知らせます。`,
  cut: {
    document: () =>
      say`ページが大きすぎるか変更が多すぎるため、${'ドキュメント'}の記録はここまでです。ツリーはこの時点のままになります。`,
    events: () => say`${'イベント'}が多すぎるため、その記録はここまでです。`,
  },
};

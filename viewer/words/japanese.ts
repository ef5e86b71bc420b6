import type { Words } from './english';
import { failuresJapanese } from './failures-japanese';
import { japaneseNames } from './names';
import { pageJapanese } from './page-japanese';
import { sayTight as say, tight } from './phrase';

const late = (time: string, until?: string) =>
  until ? tight`${until} より後に` : `${time} 遅れて`;

export const japanese: Words = {
  panels: {
    source: 'ソース',
    console: 'コンソール',
    stack: 'コールスタック',
    loop: 'イベントループ',
    queues: 'キュー',
    waiting: 'ループの外で待機中',
    heap: 'ヒープ',
    path: 'イベントの経路',
    document: 'ドキュメント',
    why: 'このステップの理由',
    timeline: 'タイムライン',
    controls: '操作',
    actors: 'プロセスとワーカー',
  },
  names: japaneseNames,
  waits: {
    timers: 'タイマー',
    events: 'イベント',
    io: 'I/O',
    pool: 'スレッドプール',
    promises: 'Promise',
  },
  commands: {
    play: '再生・一時停止',
    forward: '1 ステップ進む',
    back: '1 ステップ戻る',
    nextCallback: '次のコールバック',
    previousCallback: '前のコールバック',
    nextActor: '次のプロセス・ワーカー',
    arrow: 'メッセージや起動をたどる',
    nextTest: '次のテスト',
    start: '最初へ',
    end: '最後へ',
    faster: '速く',
    slower: '遅く',
    departure: '次の順序変更',
    parting: '最初の違い',
    together: '同時に動かす',
    skip: '内部のジョブを飛ばす',
    runners: 'ランナーの表示切り替え',
    link: 'このステップへのリンクをコピー',
    theme: 'ライト・ダーク切り替え',
    language: 'English',
    help: 'キー操作',
  },
  play: '再生',
  pause: '一時停止',
  speed: '速度',
  file: 'ファイル',
  close: '閉じる',
  copied: 'リンクをコピーしました',
  notCopied: 'リンクはアドレスバーにあります',
  clickHint:
    '出力の行やキューの項目をクリックすると、登録された場所へ移動します。ブラウザーの「戻る」で元に戻れます。',
  browser: 'ブラウザー',
  empty: '空',
  anonymous: '(無名関数)',
  topLevel: '(トップレベル)',
  noSource: 'このファイルの内容はトレースに含まれていません。',
  noHeap: '未計測',
  departure: '順序変更',
  internalJob: '内部のジョブ',
  noDifference: '実行に違いはありません',
  unref: 'ループを存続させません',
  betweenCallbacks: 'コールバックの合間',
  inPhases: 'フェーズごと',
  notStarted: '開始前',
  stopped: '停止',
  asleep: 'スリープ中',
  firstPass: '初回',
  awaitsThread: 'スレッド待ち',
  workDone: '完了',
  overdue: (time) => `期限を ${time} 超過`,
  onThread: (thread) => `スレッド ${thread} で実行中`,
  peak: (size) => `最大 ${size}`,
  turn: (turn) => `${turn} 周目`,
  step: (step, last) => `ステップ ${step} / ${last}`,
  callback: (number) => `コールバック ${number}`,
  more: (count) => `ほか ${count} 件`,
  earlier: (count) => `前の ${count} 行`,
  later: (count) => `後の ${count} 行`,
  goToOrigin: '登録された場所へ移動',

  noTrace: 'このページにはトレースがありません。rondo view FILE で作成してください。',
  notices: {
    failed: (status) => `終了コード ${status} で失敗`,
    cut: 'トレースは途中で打ち切られています',
    truncated: 'トレースが途切れています',
    unrecorded: 'rondo 以外のコマンド（echo など）の出力は表示されないことがあります。',
  },

  page: pageJapanese,
  failures: failuresJapanese,

  tree: {
    kinds: { process: 'プロセス', worker: 'ワーカー' },
    runner: 'ランナー',
    runners: (count) => `ランナー ${count} 個`,
    nextIn: (name) => `次に ${name} が動く場所へ移動`,
    from: {
      message: (name) => `送信元: ${name}`,
      start: (name) => `起動元: ${name}`,
    },
    to: {
      message: (name) => `受信先: ${name}`,
      start: (name) => `起動先: ${name}`,
    },
    goToTest: 'テストへ移動',
    outcomes: { unfinished: '未完了', passed: '成功', failed: '失敗', skipped: 'スキップ' },

    takesOver: (name) => say`${name} に切り替わります。`,
    meanwhile: (name) => say`その間に ${name} も進みます。`,
    starts: (name, parent) =>
      say`${parent} が起動した ${name} が、専用のイベントループで動き始めます。`,
    ends: (name, status) => say`${name} が終了コード ${status} で終わります。`,
    isGone: (name) => say`${name} が終わります。`,
    sends: (name) => say`メッセージを送ります。後で ${name} が受け取ります。`,
    sendsUnseen: () => say`メッセージを送りますが、その受信はトレースに記録されていません。`,
    receives: (name, time) => say`${name} が ${time} 前に送ったメッセージが届きます。`,
    receivesUntimed: (name) => say`${name} が送ったメッセージが届きます。`,
    receivesUnseen: () => say`メッセージが届きますが、送信元はトレースに記録されていません。`,
    pipes: (text) => say`このコンソール以外の出力先に ${text} を書き込みます。`,
    fileBegins: (name) => say`テストファイル ${name} が始まります。`,
    fileEnds: (name) => say`テストファイル ${name} が終わります。`,
    fileFails: (name) => say`テストファイル ${name} がテストの外で失敗します。`,
    testBegins: (name) => say`テスト ${name} が始まります。`,
    testEnds: (name, outcome) => say`テスト ${name} が終わります（${outcome}）。`,
  },

  subjects: {
    roles: {
      client: 'クライアント側のソケット',
      accepted: 'サーバー側のソケット',
      stdin: '子プロセスの標準入力',
      stdout: '子プロセスの標準出力',
      stderr: '子プロセスの標準エラー出力',
    },
    named: (name, ordinal) => (ordinal > 0 ? tight`${ordinal} 番目の ${name}` : name),
    timed: (delay, name) => tight`${delay} の ${name}`,
    eventOf: (handle) => tight`${handle} のイベント`,
    frame: (number) => `フレーム ${number}`,
  },
  departures: {
    'late-start': (name, time, until) => tight`${name} が ${late(time, until)}始まります`,
    'late-step': (name, time, until) =>
      tight`${name} がシステムコールの合間に ${until ? tight`${until} の後まで` : `${time} の間`}止まります`,
    'late-finish': (name, time, until) => tight`${name} が ${late(time, until)}完了します`,
    'late-event': (name, time, until) => tight`${name} が ${late(time, until)}検知されます`,
    'late-callback': (name, time) => tight`${name} のコールバックが ${time} 遅れて始まります`,
    'slow-callback': (name, time) => tight`${name} の処理に ${time} かかります`,
    pause: (name, time) => tight`${name} の設定後に ${time} 止まります`,
    'late-wake': (name, time) => tight`${name} を待つループが ${time} 遅れて再開します`,
    'early-turn': () => '1 ms のタイマーの期限より前に 1 周目が始まります',
    'late-actor': (name, time, until) => tight`${name} が ${late(time, until)}実行されます`,
    'early-actor': (name, time) => tight`${name} が ${time} 早く始まります`,
    'early-start': (name) => tight`${name} が後続の同期呼び出しより先に始まります`,
    'split-read': (name) => tight`${name} の読み取りが 2 回に分かれます`,
    'short-write': (name) =>
      tight`${name} への書き込みが一部しか受け付けられず、残りは待たされます`,
    'late-frame': (name, time) => tight`${name} が ${time} 遅れます`,
    'early-click': (name, time) => tight`${name} が ${time} 早く届きます`,
    'late-arrival': (name, time) => tight`${name} が ${time} 遅れます`,
  },

  why: {
    start: () => say`まだ何も実行されていません。${'Space'} で再生、${'→'} で 1 ステップ進みます。`,

    script: () =>
      say`まずスクリプトが最後まで実行されます。途中で登録した処理が割り込むことはありません。`,
    load: () =>
      say`ランタイムがプログラムを読み込みます。このコールバックでは、プログラム自身のコードは実行されません。`,
    module: () => say`この ${'ES モジュール'}のトップレベルは、マイクロタスクの中で実行されます。`,
    beforeExit: () =>
      say`ループを存続させるものがないため、${'beforeExit'} で処理を追加する最後の機会が与えられます。`,
    exitEvent: () =>
      say`プロセスの終了です。${'exit'} リスナーが実行され、ループはもう回りません。`,
    rejections: () =>
      say`キューが空になったので、ハンドラーのないまま残った Promise の拒否が報告されます。`,
    uncaught: () => say`例外がキャッチされなかったため、ほかの処理より先に報告されます。`,
    callback: (name) => say`ランタイムが ${name} を呼び出します。`,

    tick: () => say`スタックが空になったので、ループが進む前に${'ティック'}を実行します。`,
    tickBeforeMicrotasks: () =>
      say`登録の順番にかかわらず、${'ティック'}は${'マイクロタスク'}より先に実行されます。`,
    nextTick: () =>
      say`${'ティック'}のキューは、新しく入ったものも含めて空になるまで続けて実行されます。`,
    tickAfterMicrotasks: () =>
      say`マイクロタスクがなくなったので、その間に登録された${'ティック'}の番です。`,
    microtask: () =>
      say`待っているティックがないので、ループが進む前に${'マイクロタスク'}を実行します。`,
    nextMicrotask: () =>
      say`${'マイクロタスク'}のキューは、新しく入ったものも含めて空になるまで続けて実行されます。`,
    microtaskBeforeTicks: () =>
      say`${'マイクロタスク'}は始まると空になるまで続くため、待っている${'ティック'}はその後になります。`,
    moduleMicrotask: () =>
      say`ES モジュールはマイクロタスクの中で実行されるため、${'マイクロタスク'}が${'ティック'}より先になります。`,
    browserMicrotask: () =>
      say`スタックが空になったので、次のタスクや描画より先に${'マイクロタスク'}を実行します。`,
    node10TimersDrain: () =>
      say`Node 10 は、${'同じ遅延のタイマーをすべて'}実行し終えてからティックとマイクロタスクを処理します。`,
    node10ImmediatesDrain: () =>
      say`Node 10 は、${'setImmediate をすべて'}実行し終えてからティックとマイクロタスクを処理します。`,
    node10Timer: () =>
      say`Node 10 は${'同じ遅延のタイマーを続けて'}実行するため、ティックとマイクロタスクは待たされます。`,
    node10Immediate: () =>
      say`Node 10 は ${'setImmediate を続けて'}実行するため、ティックとマイクロタスクは待たされます。`,
    skippedDrain: () =>
      say`未捕捉の例外で${'キューの処理が飛ばされた'}ため、ジョブを残したままこのコールバックが実行されます。`,

    timer: (delay, waited) =>
      say`${delay} のタイマーが期限を迎え、ループが${'タイマー'}フェーズにあるので、設定から ${waited} 後に実行されます。`,
    timerByLoopClock: (delay) =>
      say`ミリ秒単位で数えるループの時計では ${delay} のタイマーが期限を迎えたので、${'タイマー'}フェーズで実行されます。`,
    immediate: () =>
      say`ポーリングが終わったので、${'チェック'}フェーズがそれまでに登録された setImmediate を実行します。`,
    nextImmediate: () =>
      say`ティックもマイクロタスクも残っていないので、${'チェック'}フェーズは次の setImmediate へ進みます。`,
    request: (name) => say`${name} が完了しており、結果は${'ポーリング'}フェーズで届けられます。`,
    handle: (name) => say`${name} にイベントがあり、I/O は${'ポーリング'}フェーズで届けられます。`,
    pending: (name) =>
      say`${name} の結果はすぐに分かりましたが、コールバックは${'保留'}フェーズまで持ち越されていました。`,
    closed: (name) =>
      say`${name} が閉じられ、そのコールバックはチェックの後の${'クローズ'}フェーズで実行されます。`,
    task: (name) =>
      say`マイクロタスクが残っていないので、ループは${'タスク'}を 1 つ（${name}）取り出します。`,
    overtakingTask: (name) =>
      say`ブラウザーは優先度と種類で${'タスク'}を選ぶため、${name} が先に入ったタスクを追い越します。`,
    frame: () =>
      say`フレームの時刻なので、描画の前に${'アニメーションフレーム'}のコールバックを実行します。`,
    idle: () => say`タスクもフレームもないので、空き時間に${'アイドル'}コールバックを実行します。`,
    fromQueue: (name, queue) => say`${queue} キューの次の項目は ${name} です。`,

    call: (name) => say`${name} が呼び出され、スタックに積まれます。`,
    resume: (name) => say`${name} が中断した場所から再開します。`,
    line: (place) => say`次は ${place} です。キューの中の処理はスタックが空になるまで待ちます。`,
    return: (name) => say`${name} が終わり、スタックから外れます。`,
    await: (name) =>
      say`${name} は ${'await'} で中断してスタックから外れ、Promise が確定するとマイクロタスクとして再開します。`,
    yield: (name) =>
      say`${name} は ${'yield'} で中断し、次の値を求められるまでスタックから外れます。`,
    done: (time) => say`コールバックが ${time} で終わり、スタックが空になりました。`,
    scriptDone: (time) =>
      say`スクリプトが ${time} で終わってスタックが空になり、登録した処理を実行できるようになりました。`,
    doneUntimed: () => say`コールバックが終わり、スタックが空になりました。`,
    scriptDoneUntimed: () =>
      say`スクリプトが終わってスタックが空になり、登録した処理を実行できるようになりました。`,
    output: () => say`出力はループを待たず、その場で行われます。`,

    setTimer: (delay) => say`${delay} のタイマーが設定され、期限が来るまでキューの外で待ちます。`,
    setNextBeat: (delay) => say`インターバルが再び設定され、${delay} 後の期限を待ちます。`,
    shortestDelay: () => say`Node では、遅延が ${'0'} や省略のときも 1 ms になります。`,
    nestedDelay: () => say`ブラウザーでは、${'入れ子の深い'}タイマーは最短でも 4 ms になります。`,
    tooLate: (name) => say`${name} が登録されますが、実行される前にプログラムが終わります。`,
    startRequest: (name) => say`${name} が始まり、プログラムが先へ進む間も外で処理が続きます。`,
    openHandle: (name) => say`${name} が開かれ、ループがそのイベントを監視します。`,
    awaitPromise: (name) => say`${name} は Promise を待ち、それが確定してからキューに入ります。`,
    make: (name) => say`${name} が登録され、実行の時を待ちます。`,
    queueTick: () =>
      say`${'ティック'}がキューに入り、スタックが空になるとループが進む前に実行されます。`,
    queueMicrotask: () =>
      say`${'マイクロタスク'}がキューに入り、スタックが空になるとループが進む前に実行されます。`,
    queueTask: (name) =>
      say`${name} が${'タスク'}のキューに入ります。ループは 1 周に 1 つずつ取り出します。`,
    timerAtOnce: () =>
      say`${'遅延のない'}タイマーは待つ必要がないので、すぐタスクのキューに入ります。`,
    queueSettled: (name) =>
      say`Promise はすでに確定しているので、${name} はすぐ${'マイクロタスク'}のキューに入ります。`,
    settle: (name) =>
      say`Promise が確定したので、${name} が${'マイクロタスク'}のキューに入ります。`,
    queueLate: (name) =>
      say`${name} はここまでのどこかで${'マイクロタスク'}のキューに入りましたが、正確な時点は記録されていません。`,
    queueImmediate: () =>
      say`${'setImmediate'} がキューに入り、次の${'チェック'}フェーズを待ちます。`,
    queueFrame: () =>
      say`${'アニメーションフレーム'}のコールバックがキューに入り、次の描画の直前に実行されます。`,
    queueIdle: () =>
      say`${'アイドル'}コールバックがキューに入り、ループに空き時間ができるのを待ちます。`,
    timerDue: (delay, queue) =>
      say`${delay} のタイマーが期限を迎えたので、${queue} キューに入ります。`,
    ready: (name) =>
      say`${name} の準備ができたので、コールバックが${'ポーリング'}キューに入ります。`,
    closing: (name) => say`${name} が閉じられ、コールバックは${'クローズ'}フェーズを待ちます。`,
    queue: (name, queue) => say`${name} が ${queue} キューに入ります。`,
    cancel: (name) => say`${name} は取り消され、実行されません。`,
    unqueue: (name) => say`${name} はコールバックを実行せずにキューから外れます。`,
    end: (name) => say`${name} はコールバックを実行せずに終わります。`,

    phase: (phase) => say`ループは ${phase} フェーズへ進みます。`,
    newTurn: (phase) => say`ループは ${phase} フェーズから次の周を始めます。`,
    phaseAfter: (phase, passed) =>
      say`${passed.join('、')} では何もすることがなく、ループは ${phase} フェーズへ進みます。`,
    sleep: (time) =>
      say`実行できるものがないので、I/O かタイマーの期限まで最長 ${time} スリープします。`,
    sleepInPage: (time) =>
      say`実行できるものがないので、I/O か、次のタスクやフレームの時刻まで最長 ${time} スリープします。`,
    sleepForIo: () => say`実行できるものもタイマーもないので、I/O が来るまでスリープします。`,
    wakes: () => say``,
    wakesAfter: (time) => say`${time} 後、`,
    forIo: () => say`I/O の準備ができてループが再開します。`,
    inVain: () => say`ループが再開しますが、プログラムの I/O はまだ準備ができていません。`,
    onTime: () => say`スリープの時間が終わってループが再開します。`,

    exception: (message) => say`例外がキャッチされません: ${message}`,
    rejection: (message) => say`拒否された Promise にハンドラーがありません: ${message}`,
    handledException: (message) =>
      say`未捕捉の ${message} をリスナーが受け取ったので、プログラムは続きます。`,
    handledRejection: (message) =>
      say`Promise が ${message} で拒否されたままですが、プログラムは続きます。`,
    departure: (text) => say`ここでスケジュールが通常の順序から外れます: ${text}`,

    exitEmpty: (status) =>
      say`待つものがなくなったので、プログラムは終了コード ${status} で終わります。`,
    exitLeaving: (status) =>
      say`まだ待っているものは${'ループを存続させない'}ので、プログラムは終了コード ${status} で終わります。`,
    exitCalled: (status) =>
      say`${'process.exit'} が呼ばれたので、待機中の処理を残して終了コード ${status} で終わります。`,
    exitError: (status) =>
      say`エラーのため、待機中の処理を残して終了コード ${status} で終わります。`,
    cutLimit: (detail) =>
      say`上限（${detail}）に達したため、トレースはここで打ち切られました。プログラムはその後も続きました。`,
    cutTimeout: (detail) =>
      say`制限時間（${detail}）を過ぎたため、トレースはここで打ち切られました。`,
    cutBlocked: (detail) =>
      say`コードが${'スタックに残ったまま'}制限時間（${detail}）を過ぎたため、待機中の処理は実行されませんでした。`,
    cutInterrupt: (detail) =>
      say`実行が中断された（${detail}）ため、トレースはここで打ち切られました。`,
    cutCrash: (detail) =>
      say`プロセスが異常終了した（${detail}）ため、トレースはここで打ち切られました。`,
    cut: (detail) => say`トレースはここで打ち切られました（${detail}）。`,
    truncated: () => say`トレースはここで途切れており、プログラムの終了まで届いていません。`,
  },
};

{
  const { id } = document.currentScript;
  console.log('runs', id, document.readyState);
  queueMicrotask(() => console.log('microtask of', id));
}

const { getCallSites } = require('util');

function locate() {
  const [{ functionName, scriptName, lineNumber }] = getCallSites(1);
  console.log(functionName, scriptName === __filename, lineNumber);
}
locate();

const util = require('util');

for (const errno of [-2, -3008, -4095, -9999])
  console.log(util.getSystemErrorName(errno), util.getSystemErrorMessage(errno));
console.log(util.getSystemErrorMap().get(-32), util.convertProcessSignalToExitCode('SIGTERM'));
for (const error of [
  util._errnoException(-32, 'write'),
  util._exceptionWithHostPort(-111, 'connect', '127.0.0.1', 1),
]) {
  console.log(error.message, { ...error });
}

window.asyncHasRun = true;

console.log('shared module');
export const answer = 42;

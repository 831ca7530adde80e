// React changes less often than the game does, so browsers keep it in a file of its own.
const groups = [{ name: "react", test: /node_modules[\\/](?:react|react-dom|scheduler)[\\/]/ }];

export default { build: { rolldownOptions: { output: { codeSplitting: { groups } } } } };

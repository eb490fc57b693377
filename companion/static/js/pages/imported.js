// The pages that answer an import. They cannot be fetched again, so this makes Back and reload go
// to the import screen.

history.replaceState(null, "", location.pathname.replace(/\/sheet$/, ""));

//! SQL, migrations, blobs and the audit chain.

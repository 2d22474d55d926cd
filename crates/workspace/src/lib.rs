//! Accounts, projects, files, invitations and activity.

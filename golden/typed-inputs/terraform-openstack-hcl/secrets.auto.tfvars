api_token = "not-a-real-token"
